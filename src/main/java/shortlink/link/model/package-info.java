/**
 * What a link is: its name, its fields and its state, as values that touch no store. {@link
 * shortlink.link.model.LinkField} has the one list of the fields.
 */
package shortlink.link.model;
