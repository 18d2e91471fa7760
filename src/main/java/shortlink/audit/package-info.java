/**
 * The audit log of who changed what. An entry is written in the transaction of its change, and the
 * service never deletes one. Only the count of an hour's failed sign-ins is ever changed.
 */
package shortlink.audit;
