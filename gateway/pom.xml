<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.motewatch</groupId>
    <artifactId>motewatch</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>gateway</artifactId>
  <description>The gateway: from frames to incidents, and views of them.</description>

  <dependencies>
    <dependency>
      <groupId>org.motewatch</groupId>
      <artifactId>hw-profiles</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-base</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.53.4.0</version>
    </dependency>
  </dependencies>
</project>
