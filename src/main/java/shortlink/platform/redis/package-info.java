/**
 * The connection to Redis, as one server, through Sentinel or as a cluster, and with or without
 * TLS. What is stored there is up to the packages that use it.
 */
package shortlink.platform.redis;
