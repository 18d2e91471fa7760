<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_2.xsd"
             version="3.2">
  <persistence-unit name="lookups" transaction-type="JTA">
    <jta-data-source>java:app/jdbc/lookups</jta-data-source>
    <class>shortlink.link.lookup.FeedHeadEntity</class>
    <class>shortlink.link.lookup.KeyEntity</class>
    <class>shortlink.link.lookup.LinkEntity</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <!-- A shared cache would serve a row that another node has changed. -->
    <shared-cache-mode>NONE</shared-cache-mode>
    <validation-mode>NONE</validation-mode>
    <properties>
      <!-- The server sets the unit up before the service has connected, so the provider cannot ask the database. -->
      <property name="jakarta.persistence.database-product-name" value="PostgreSQL"/>
      <property name="jakarta.persistence.database-major-version" value="14"/>
      <property name="jakarta.persistence.database-minor-version" value="0"/>
      <!-- A provider ignores the hints for another. They keep reads inside the transaction, a start quick and the log quiet. -->
      <property name="eclipselink.transaction.join-existing" value="true"/>
      <property name="eclipselink.weaving" value="false"/>
      <property name="eclipselink.logging.level" value="OFF"/>
      <property name="hibernate.boot.allow_jdbc_metadata_access" value="false"/>
    </properties>
  </persistence-unit>
</persistence>
