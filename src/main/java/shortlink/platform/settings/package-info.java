/** What the operator has configured: the settings, and the certificate authorities to trust. */
package shortlink.platform.settings;
