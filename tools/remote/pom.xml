<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cruller</groupId>
    <artifactId>cruller-tools</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cruller-remote</artifactId>
  <description>A server for emulated devices, and the Driver that uses it</description>

  <properties>
    <maven.javadoc.skip>false</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.cruller</groupId>
      <artifactId>cruller-emulator</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
  </dependencies>
</project>
