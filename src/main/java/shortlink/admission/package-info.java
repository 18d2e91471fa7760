/**
 * What every request that is not a plain visit passes first: its bulkhead, CORS, and the deadline
 * for its body.
 */
package shortlink.admission;
