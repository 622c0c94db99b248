/** Keeps a slice from changing the files of its original: it writes to copies, and reads those back. */
@NullMarked
package orrery.slicer.files;

import org.jspecify.annotations.NullMarked;
