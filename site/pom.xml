<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.motewatch</groupId>
    <artifactId>motewatch</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>site</artifactId>
  <description>What the owner brings: tables of readings and layouts; the route planner.</description>

  <properties>
    <!-- As users run it: the TOML library wrongly asserts that an escape is whole. -->
    <argLine>-da:org.tomlj...</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.motewatch</groupId>
      <artifactId>node-agent</artifactId>
    </dependency>
    <dependency>
      <groupId>org.motewatch</groupId>
      <artifactId>gateway</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.albfernandez</groupId>
      <artifactId>juniversalchardet</artifactId>
      <version>2.5.0</version>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>1.1.1</version>
    </dependency>
  </dependencies>
</project>
