/**
 * Checks and parsers for text that users type, such as lines, times, hosts and percent-encoding.
 */
package shortlink.platform.text;
