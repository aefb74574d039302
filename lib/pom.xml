<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.gatebeat</groupId>
    <artifactId>gatebeat-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gatebeat</artifactId>
  <name>Gatebeat library</name>

  <dependencies>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>3.3.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The app's tests share org.gatebeat.testing. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <includes>
                <include>org/gatebeat/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Tests tagged "kernel" run again at the narrower vector widths. -->
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>256-bit</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernel</groups>
              <systemPropertyVariables>
                <gatebeat.vectorBits>256</gatebeat.vectorBits>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>128-bit</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernel</groups>
              <systemPropertyVariables>
                <gatebeat.vectorBits>128</gatebeat.vectorBits>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
