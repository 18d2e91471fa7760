/**
 * Links and statistics as CSV, and links as a workbook or as a static site. A file is written a
 * page at a time, and holds nothing that a spreadsheet would run.
 */
package shortlink.export;
