/** Statistics as the pages draw them: the chosen period, the chart and the rankings. */
package shortlink.dashboard.chart;
