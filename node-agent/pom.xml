<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.motewatch</groupId>
    <artifactId>motewatch</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>node-agent</artifactId>
  <description>The node: screen, regress, cluster, report, relay.</description>

  <dependencies>
    <dependency>
      <groupId>org.motewatch</groupId>
      <artifactId>hw-profiles</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>motewatch-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>org.motewatch.agent.AgentMain</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <!-- The agent must stay small on a board, so every library it ships is named here. -->
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <excludes>
                    <exclude>*:*:*:*:compile</exclude>
                    <exclude>*:*:*:*:runtime</exclude>
                  </excludes>
                  <includes>
                    <include>org.motewatch:protocol</include>
                    <include>org.motewatch:hw-profiles</include>
                    <include>com.fazecast:jSerialComm</include>
                    <include>org.tinylog:*</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
