/**
 * The rules that every change to a link must pass. Changes are announced as CDI events, so this
 * package does not know that a cache exists.
 */
package shortlink.link;
