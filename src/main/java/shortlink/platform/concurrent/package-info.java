/** How a node shares its threads: a bulkhead for each workload, and batches of calls. */
package shortlink.platform.concurrent;
