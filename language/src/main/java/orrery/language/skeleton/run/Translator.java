package orrery.language.skeleton.run;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import orrery.language.expr.Arithmetic;
import orrery.language.expr.Term;
import orrery.language.ops.OpKind;
import orrery.language.ops.Performer;
import orrery.language.skeleton.program.Instruction;
import orrery.language.skeleton.program.OpPayload;
import orrery.language.skeleton.program.Operand;

/**
 * Writes a {@link Translated} program: a method for each instruction, and a switch over them. The JVM then folds their
 * constants and compiles their expressions. The code holds numbers and calls of fixed methods, and no text of the user's.
 */
final class Translator {
    /** The JVM doesn't compile a method of more than 8,000 bytes, and a case of the switch takes 13. */
    static final int MOST_INSTRUCTIONS = 560;

    /** A case that goes straight on to the next, when its instruction does, takes 22. */
    private static final int MOST_FALLING_THROUGH = 350;

    private static final int MOST_TERMS = 200;
    /** The ops that a {@link Performer} takes, with their methods in {@link Translated}. */
    private static final Map<OpKind, String> PERFORMED = Map.of(
            OpKind.COMPUTE,
            "compute",
            OpKind.SEND,
            "send",
            OpKind.ISEND,
            "isend",
            OpKind.RECV,
            "receive",
            OpKind.IRECV,
            "ireceive");

    private static final String PARENT = Type.getInternalName(Translated.class);
    private static final String NAME = PARENT + "Program";
    private static final String INSTRUCTION = "([DI" + Type.getDescriptor(Performer.class) + ")I";

    /** The arguments of an instruction's method. */
    private static final int SLOTS = 0;

    private static final int BASE = 1;
    private static final int RANK = 2;

    private final MethodVisitor out;
    private final int ranks;

    private Translator(MethodVisitor out, int ranks) {
        this.out = out;
        this.ranks = ranks;
    }

    static Translated translate(Instruction[] code, int ranks) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, NAME, null, PARENT, null);
        constructor(writer.visitMethod(0, "<init>", "()V", null, null));
        dispatch(writer.visitMethod(0, "step", "(I" + INSTRUCTION.substring(1), null, null), code.length);
        for (int at = 0; at < code.length; at++) {
            MethodVisitor method = writer.visitMethod(Opcodes.ACC_STATIC, "at" + at, INSTRUCTION, null, null);
            new Translator(method, ranks).instruction(code[at], at);
            method.visitMaxs(0, 0);
        }
        try {
            Class<?> type = MethodHandles.lookup()
                    .defineHiddenClass(writer.toByteArray(), true)
                    .lookupClass();
            return (Translated) type.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a skeleton's bytecode was refused", e);
        }
    }

    private static void constructor(MethodVisitor method) {
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitMethodInsn(Opcodes.INVOKESPECIAL, PARENT, "<init>", "()V", false);
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);
    }

    private static void dispatch(MethodVisitor method, int count) {
        Label[] cases = new Label[count];
        Arrays.setAll(cases, at -> new Label());
        method.visitVarInsn(Opcodes.ILOAD, 1);
        method.visitTableSwitchInsn(0, count - 1, cases[count - 1], cases);
        for (int at = 0; at < count; at++) {
            method.visitLabel(cases[at]);
            method.visitVarInsn(Opcodes.ALOAD, 2 + SLOTS);
            method.visitVarInsn(Opcodes.ILOAD, 2 + BASE);
            method.visitVarInsn(Opcodes.ALOAD, 2 + RANK);
            method.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, "at" + at, INSTRUCTION, false);
            if (count <= MOST_FALLING_THROUGH && at + 1 < count) {
                method.visitVarInsn(Opcodes.ISTORE, 1);
                method.visitVarInsn(Opcodes.ILOAD, 1);
                method.visitIntInsn(Opcodes.SIPUSH, at + 1);
                method.visitJumpInsn(Opcodes.IF_ICMPEQ, cases[at + 1]);
                method.visitVarInsn(Opcodes.ILOAD, 1);
            }
            method.visitInsn(Opcodes.IRETURN);
        }
        method.visitMaxs(0, 0);
    }

    private void instruction(Instruction step, int at) {
        if (!isCovered(step)) {
            finish("interpret", at);
            return;
        }
        if (!step.guard.known) {
            guard(step, at);
        }
        if (step instanceof Instruction.Emit emit && emit.payload instanceof OpPayload.Message message) {
            checked(message.peer(), 0, ranks - 1, true);
            checked(message.tag(), message.bytes(), message.request(), message.synchronous());
            finishWithOp(emit, at);
        } else if (step instanceof Instruction.Emit emit && emit.payload instanceof OpPayload.Work work) {
            checked(work.time(), work.flop(), work.bytes());
            finishWithOp(emit, at);
        } else if (step instanceof Instruction.Assign assign) {
            term(assign.value.code);
            finishWithSlots("assign", at, assign.variable.slot);
        } else if (step instanceof Instruction.Enter enter) {
            checked(enter.count);
            finishWithSlots("enter", at, enter.counter.slot, enter.limit.known ? -1 : enter.limit.slot, enter.jump);
        } else if (step instanceof Instruction.Next next) {
            term(next.limit.code);
            finishWithSlots("next", at, next.counter.slot, next.jump);
        } else {
            out.visitLdcInsn(at + 1);
            out.visitInsn(Opcodes.IRETURN);
        }
    }

    private boolean isCovered(Instruction step) {
        if (!fit(step.guard)) {
            return false;
        } else if (step instanceof Instruction.Emit emit) {
            return isCovered(emit);
        } else if (step instanceof Instruction.Assign assign) {
            return fit(assign.value);
        } else if (step instanceof Instruction.Enter enter) {
            return fit(enter.count);
        }
        return step instanceof Instruction.Next || step instanceof Instruction.Guard;
    }

    /** Whether a {@link Performer} can take the op, which it can't if that has a field that its calls lack. */
    private boolean isCovered(Instruction.Emit emit) {
        if (!PERFORMED.containsKey(emit.kind) || Arrays.stream(emit.bound).anyMatch(OpPayload.Bound::stated)) {
            return false;
        } else if (emit.payload instanceof OpPayload.Message message) {
            return message.groups() == null
                    && !message.gpuBuffer()
                    && !(message.peer().known && message.peer().constant >= ranks)
                    && fit(message.peer(), message.tag(), message.bytes(), message.request(), message.synchronous());
        }
        return emit.payload instanceof OpPayload.Work work && fit(work.time(), work.flop(), work.bytes());
    }

    private static boolean fit(Operand... operands) {
        return Arrays.stream(operands).allMatch(operand -> size(operand.code) <= MOST_TERMS);
    }

    /** How many terms it has; too many if one of them needs the evaluator. */
    private static int size(Term term) {
        int size = term.isConstant() || term.isVariable() || Arithmetic.methodOf(term) != null ? 1 : MOST_TERMS + 1;
        for (Term operand : term.operands()) {
            size = Math.min(size + size(operand), MOST_TERMS + 1);
        }
        return size;
    }

    private void guard(Instruction step, int at) {
        Label holds = new Label();
        term(step.guard.code);
        out.visitInsn(Opcodes.DUP2);
        out.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Math", "abs", "(D)D", false);
        out.visitInsn(Opcodes.DCONST_0);
        // This comparison gives -1 for NaN.
        out.visitInsn(Opcodes.DCMPL);
        out.visitJumpInsn(Opcodes.IFGT, holds);
        finish("passOver", at, step.skip);
        out.visitLabel(holds);
        out.visitInsn(Opcodes.POP2);
    }

    private void checked(Operand... operands) {
        for (Operand operand : operands) {
            checked(operand, operand.range.least, operand.range.most, operand.range.whole);
        }
    }

    private void checked(Operand operand, double least, double most, boolean whole) {
        term(operand.code);
        if (!operand.known) {
            out.visitLdcInsn(least);
            out.visitLdcInsn(most);
            out.visitInsn(whole ? Opcodes.ICONST_1 : Opcodes.ICONST_0);
            call("within");
        }
    }

    private void term(Term term) {
        if (term.isConstant()) {
            out.visitLdcInsn(term.value());
        } else if (term.isVariable()) {
            out.visitVarInsn(Opcodes.ALOAD, SLOTS);
            out.visitVarInsn(Opcodes.ILOAD, BASE);
            out.visitLdcInsn(term.variableNumber());
            out.visitInsn(Opcodes.IADD);
            out.visitInsn(Opcodes.DALOAD);
        } else {
            term.operands().forEach(this::term);
            String arguments = "D".repeat(term.operands().size());
            out.visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    Type.getInternalName(Arithmetic.class),
                    requireNonNull(Arithmetic.methodOf(term)),
                    "(" + arguments + ")D",
                    false);
        }
    }

    private void finishWithOp(Instruction.Emit step, int at) {
        out.visitLdcInsn(at);
        out.visitVarInsn(Opcodes.ALOAD, RANK);
        out.visitLdcInsn(step.phase);
        out.visitLdcInsn(step.line);
        finish(requireNonNull(PERFORMED.get(step.kind)));
    }

    private void finishWithSlots(String method, int at, int... constants) {
        out.visitLdcInsn(at);
        out.visitVarInsn(Opcodes.ALOAD, SLOTS);
        out.visitVarInsn(Opcodes.ILOAD, BASE);
        finish(method, constants);
    }

    /** Passes the last arguments to a method of {@link Translated}, and returns its outcome. */
    private void finish(String method, int... constants) {
        for (int constant : constants) {
            out.visitLdcInsn(constant);
        }
        call(method);
        out.visitInsn(Opcodes.IRETURN);
    }

    private void call(String name) {
        Method method = Arrays.stream(Translated.class.getDeclaredMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        out.visitMethodInsn(Opcodes.INVOKESTATIC, PARENT, name, Type.getMethodDescriptor(method), false);
    }
}
