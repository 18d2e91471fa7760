/**
 * Reads the sheets of an {@code .xlsx} file as rows of text, in bounded time and memory. It knows
 * nothing of links.
 */
package shortlink.importing.workbook;
