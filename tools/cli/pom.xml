<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cruller</groupId>
    <artifactId>cruller-tools</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>cruller-cli</artifactId>
  <description>The cruller command</description>

  <dependencies>
    <dependency>
      <groupId>org.cruller</groupId>
      <artifactId>cruller-icd</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>
</project>
