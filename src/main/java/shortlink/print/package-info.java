/**
 * The QR codes of many links at once: a ZIP of files for a layout program, or a sheet of labels for
 * a browser to print. Both are drawn as they are sent.
 */
package shortlink.print;
