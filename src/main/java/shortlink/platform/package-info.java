/**
 * Starts the service. Its parts are what every other package stands on, and none of them knows
 * about links.
 */
package shortlink.platform;
