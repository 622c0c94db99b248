package orrery.models.mpi.message;

import orrery.language.ops.Communicator;

/** Keeps the messages of different communicators apart, and a collective's from the program's own. */
public final class Contexts {
    /** That of the program's own messages in the world, whose id is 0. */
    static final int OF_WORLD = 0;

    private Contexts() {}

    static int ofProgram(Communicator comm) {
        return 2 * comm.id();
    }

    public static int ofCollectives(Communicator comm) {
        return 2 * comm.id() + 1;
    }

    static boolean isCollective(int context) {
        return (context & 1) == 1;
    }
}
