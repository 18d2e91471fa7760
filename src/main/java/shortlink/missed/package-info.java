/**
 * What visitors asked for and did not find. The counts are approximate, so that a scan of any
 * length takes bounded memory and storage.
 */
package shortlink.missed;
