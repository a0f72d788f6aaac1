<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.motewatch</groupId>
    <artifactId>motewatch</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>testbed</artifactId>
  <description>Simulated clock and air, the site generator, and replay.</description>

  <properties>
    <motewatch.testsAtOnce>4</motewatch.testsAtOnce>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.motewatch</groupId>
      <artifactId>site</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- The simulations each keep one processor busy, so their classes run side by side. -->
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <systemPropertyVariables>
              <junit.jupiter.execution.parallel.enabled>true</junit.jupiter.execution.parallel.enabled>
              <junit.jupiter.execution.parallel.mode.classes.default>concurrent</junit.jupiter.execution.parallel.mode.classes.default>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <!-- Tests of real daemons mostly wait, so several run at once. One that needs the processors is @Isolated. -->
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <configuration>
            <systemPropertyVariables>
              <junit.jupiter.execution.parallel.enabled>true</junit.jupiter.execution.parallel.enabled>
              <junit.jupiter.execution.parallel.mode.default>concurrent</junit.jupiter.execution.parallel.mode.default>
              <junit.jupiter.execution.parallel.config.strategy>fixed</junit.jupiter.execution.parallel.config.strategy>
              <junit.jupiter.execution.parallel.config.fixed.parallelism>${motewatch.testsAtOnce}</junit.jupiter.execution.parallel.config.fixed.parallelism>
              <junit.jupiter.execution.parallel.config.fixed.max-pool-size>${motewatch.testsAtOnce}</junit.jupiter.execution.parallel.config.fixed.max-pool-size>
            </systemPropertyVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
