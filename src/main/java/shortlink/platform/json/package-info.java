/** Reads requests as JSON, and binds stored and outgoing JSON to records. */
package shortlink.platform.json;
