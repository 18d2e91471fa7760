/**
 * The OpenID Connect code flow, through Nimbus's SDK. It ends in an {@link
 * shortlink.account.oidc.Identity}, knows nothing of accounts, and stores nothing.
 */
package shortlink.account.oidc;
