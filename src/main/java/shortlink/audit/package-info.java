/**
 * The audit log of who changed what. An entry is written in the transaction of its change, and the
 * service never edits or deletes one.
 */
package shortlink.audit;
