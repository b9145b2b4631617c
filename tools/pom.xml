<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cruller</groupId>
    <artifactId>cruller</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cruller-tools</artifactId>
  <description>The ways in: the ICD, JUnit, the network and the command line</description>
  <packaging>pom</packaging>

  <properties>
    <!-- Most of these modules are programs. Those that have an API say so. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <modules>
    <module>icd</module>
    <module>junit</module>
    <module>bench</module>
    <module>remote</module>
    <module>cli</module>
    <module>archive</module>
  </modules>
</project>
