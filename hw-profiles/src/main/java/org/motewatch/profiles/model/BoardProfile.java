package org.motewatch.profiles.model;

/**
 * A board that a node is built on.
 *
 * @param uart the serial port on its header; empty if it has none
 */
public record BoardProfile(String name, double idleWatts, boolean runsJava, String uart) {}
