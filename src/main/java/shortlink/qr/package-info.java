/**
 * Draws short links as QR codes, in SVG and PNG. A code may carry a marker, by which the redirect
 * tells a scan from any other click.
 */
package shortlink.qr;
