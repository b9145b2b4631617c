<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cruller</groupId>
    <artifactId>cruller-tools</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cruller-icd</artifactId>
  <description>The OpenCL installable client driver</description>

  <properties>
    <!-- A bare name is looked up in the JDK that the toolchain selected. -->
    <jdk.launcher>java</jdk.launcher>
  </properties>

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
    <!-- The library finds LLVM unpacked, so the manifest's class path leaves it out. -->
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>llvm</artifactId>
      <classifier>linux-x86_64</classifier>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>record-jdk</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${jdk.launcher}</executable>
              <commandlineArgs>-XshowSettings:properties -version</commandlineArgs>
              <outputFile>${project.build.directory}/jdk-settings.txt</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>build-library</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>/bin/sh</executable>
              <arguments>
                <argument>${project.basedir}/src/main/c/build.sh</argument>
                <argument>${project.build.directory}</argument>
                <argument>${project.version}</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/entry-points</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- The library names only this jar, and the JVM finds the rest beside it. -->
            <manifest>
              <addClasspath>true</addClasspath>
              <classpathLayoutType>custom</classpathLayoutType>
              <customClasspathLayout>$${artifact.artifactId}.jar</customClasspathLayout>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- No toolchain is selected when Maven's own JDK will do. -->
    <profile>
      <id>maven-runs-on-jdk-25</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <jdk.launcher>${java.home}/bin/java</jdk.launcher>
      </properties>
    </profile>
  </profiles>
</project>
