<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cruller</groupId>
    <artifactId>cruller</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cruller-emulator</artifactId>
  <description>An i915 device in software</description>

  <dependencies>
    <dependency>
      <groupId>org.cruller</groupId>
      <artifactId>cruller-driver-intel</artifactId>
    </dependency>
    <dependency>
      <groupId>org.cruller</groupId>
      <artifactId>cruller-backend</artifactId>
    </dependency>
  </dependencies>
</project>
