<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cruller</groupId>
    <artifactId>cruller</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cruller-backend</artifactId>
  <description>The OpenCL C compiler: front end, IR, vectorizer, code generation and cache</description>

  <dependencies>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.5</version>
    </dependency>
    <!-- For projects that take Cruller from a Maven repository, and so have no tools beside its jars. -->
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>llvm</artifactId>
      <classifier>linux-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/include</directory>
        <targetPath>org/cruller/backend/toolchain</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>unpack-llvm</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.bytedeco</groupId>
                  <artifactId>llvm</artifactId>
                  <classifier>linux-x86_64</classifier>
                  <includes>**/clang,**/lld,**/llvm-as,**/libLLVM.so,**/libclang-cpp.so,**/opencl-c-base.h</includes>
                  <outputDirectory>${project.build.directory}/llvm</outputDirectory>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                      <pattern>^.*/</pattern>
                      <replacement>./</replacement>
                    </org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                    <org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                      <pattern>\.so$</pattern>
                      <replacement>.so.20.1</replacement>
                    </org.codehaus.plexus.components.io.filemappers.RegExpFileMapper>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>compile-built-ins</id>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <chmod dir="${project.build.directory}/llvm" includes="clang,lld,llvm-as" perm="755"/>
                <copy todir="${project.build.directory}/llvm">
                  <fileset dir="src/main/include"/>
                </copy>
                <property name="library" value="${project.build.outputDirectory}/org/cruller/backend/builtins"/>
                <mkdir dir="${library}"/>
                <dependset>
                  <srcfileset dir="src/main/opencl"/>
                  <targetfileset dir="${library}" includes="*.ll"/>
                </dependset>
                <!-- Jump tables would hide, in memory, choices that must fold when a kernel is specialised. -->
                <apply executable="${project.build.directory}/llvm/clang" dest="${library}" failonerror="true">
                  <arg line="-cc1 -triple spir64 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins"/>
                  <arg line="-O2 -fno-jump-tables -discard-value-names -Wall -Wno-unused-function -Werror -emit-llvm"/>
                  <arg value="-I${project.build.directory}/llvm"/>
                  <srcfile/>
                  <arg value="-o"/>
                  <targetfile/>
                  <fileset dir="src/main/opencl" includes="*.cl"/>
                  <globmapper from="*.cl" to="*.ll"/>
                </apply>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
