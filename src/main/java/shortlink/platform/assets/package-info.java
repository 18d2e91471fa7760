/**
 * Stylesheets, scripts and images, served under addresses that hold a fingerprint of their content.
 */
package shortlink.platform.assets;
