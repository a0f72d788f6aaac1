package org.motewatch.testbed.proxy;

import java.util.Random;

/** The air of one room in winter, minute by minute. Rooms share only the weather. */
final class Room {
  /** Outdoors, in Celsius, in hPa of vapour, and from 0 to 1. */
  record Weather(double temperature, double vapour, double sunshine) {}

  enum Sort {
    HEATED,
    STORE,
    FRIDGE,
    OUTDOORS
  }

  private final Random random;
  private final Sort sort;
  private final boolean heated;
  private final double setPoint;
  private final double setback;
  private final double heatingFrom;
  private final double heatingUntil;
  private final double minutesToWarm;
  private final double minutesToCool;
  private final double sunGain;
  private final double sunHour;
  private final double ownVapour;

  /**
   * An open window takes the room this share of the way to the outside's temperature, in about so
   * long.
   */
  private final double draught;

  private final double minutesToAir;

  /** Of a shower or a pot on the stove, in hPa a minute; 0 in most rooms. */
  private final double steaming;

  private double walls;
  private double warmth;
  private double background = Double.NaN;
  private double damp;
  private double opening;
  private int occupiedFor;
  private int steamFor;
  private boolean burning;

  double temperature;
  double humidity;
  boolean windowIsOpen;

  Room(Random random, Sort sort) {
    this.random = random;
    this.sort = sort;
    this.heated = sort == Sort.HEATED;
    this.setPoint = random.nextDouble(18, 22.5);
    this.setback = random.nextBoolean() ? random.nextDouble(1, 4) : 0;
    this.heatingFrom = random.nextDouble(5, 8);
    this.heatingUntil = random.nextDouble(17, 23);
    this.minutesToWarm = random.nextDouble(300, 600);
    this.minutesToCool = random.nextDouble(2000, 4000);
    this.sunGain = random.nextDouble(0, 2.5);
    this.sunHour = random.nextDouble(9, 16);
    this.ownVapour = heated ? random.nextDouble(2, 4.5) : 1.5;
    this.steaming = heated && random.nextDouble() < 0.2 ? random.nextDouble(0.3, 0.8) : 0;
    this.draught = random.nextDouble(0.3, 0.5);
    this.minutesToAir = random.nextDouble(15, 40);
    this.walls = heated ? setPoint - setback : 12;
  }

  void passMinute(double hour, Weather outside) {
    double wanted = setPoint - (hour >= heatingFrom && hour < heatingUntil ? 0 : setback);
    burning = heated && walls < wanted + (burning ? 0.25 : -0.25);
    double around = heated ? outside.temperature() : 10 + outside.temperature() / 2;
    walls += (around - walls) / minutesToCool + (burning ? 10 / minutesToWarm : 0);

    boolean awake = hour > 7 && hour < 22;
    occupiedFor =
        heated && awake && random.nextInt(240) == 0 ? random.nextInt(20, 240) : occupiedFor - 1;
    steamFor = awake && random.nextInt(600) == 0 ? random.nextInt(6, 15) : steamFor - 1;
    double steam = steamFor > 0 ? steaming : 0;
    double sun = sunGain * outside.sunshine() * Math.exp(-Math.pow((hour - sunHour) / 1.8, 2));
    warmth += (sun + (occupiedFor > 0 ? 0.8 : 0) - warmth) / 40 + steam / 5;
    damp += ((occupiedFor > 0 ? 1.2 : 0) - damp) / 50 + steam;
    background =
        Double.isNaN(background)
            ? outside.vapour()
            : background + (outside.vapour() - background) / 480;

    opening += ((windowIsOpen ? 1 : 0) - opening) / minutesToAir;
    temperature = walls + warmth + draught * opening * (outside.temperature() - walls - warmth);
    double vapour = background + ownVapour + damp;
    vapour += 0.8 * opening * (outside.vapour() - vapour);
    if (sort == Sort.OUTDOORS) {
      temperature = outside.temperature() + sun;
      vapour = outside.vapour();
    } else if (sort == Sort.FRIDGE) {
      temperature = 5 + 1.2 * Math.sin(2 * Math.PI * hour);
      vapour = 5 + Math.sin(2 * Math.PI * hour + 0.5);
    }
    humidity = Math.min(99, 100 * vapour / saturation(temperature));
  }

  /** In hPa, by the Magnus formula. */
  static double saturation(double celsius) {
    return 6.112 * Math.exp(17.62 * celsius / (243.12 + celsius));
  }
}
