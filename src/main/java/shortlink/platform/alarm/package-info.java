/** What can be wrong with a node, as the health check, the metrics and the banner show it. */
package shortlink.platform.alarm;
