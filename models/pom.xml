<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>orrery</groupId>
    <artifactId>orrery-parent</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>orrery-models</artifactId>
  <description>The models of CPU, network, MPI and GPU, and the simulation that joins them</description>

  <dependencies>
    <dependency>
      <groupId>orrery</groupId>
      <artifactId>orrery-language</artifactId>
    </dependency>
  </dependencies>
</project>
