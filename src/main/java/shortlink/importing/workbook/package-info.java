/**
 * Reads the sheets of an {@code .xlsx} file as rows of text, in bounded time and memory. It knows
 * nothing of links.
 */
@NullMarked
package shortlink.importing.workbook;

import org.jspecify.annotations.NullMarked;
