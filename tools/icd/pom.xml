<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cruller</groupId>
    <artifactId>cruller-tools</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>cruller-icd</artifactId>
  <description>The OpenCL installable client driver</description>

  <dependencies>
    <dependency>
      <groupId>org.cruller</groupId>
      <artifactId>cruller-runtime-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.cruller</groupId>
      <artifactId>cruller-emulator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.cruller</groupId>
      <artifactId>cruller-perf</artifactId>
    </dependency>
  </dependencies>
</project>
