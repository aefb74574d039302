package org.gatebeat.job;

/**
 * How far a stage of long work has come.
 *
 * @param stage what is being done, such as "training"
 * @param share the part of the stage that is done, from 0 to 1
 * @param count the units done so far, from which a display works out the rate
 * @param unit what {@code count} counts, in the plural
 * @param best the best score so far in words, or empty
 */
public record Progress(String stage, double share, long count, String unit, String best) {}
