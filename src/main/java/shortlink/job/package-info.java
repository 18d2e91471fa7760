/**
 * Long work that a user starts, such as an import or a change to many links. A job runs on the node
 * that started it, under a lease, and any node can show its progress.
 */
package shortlink.job;
