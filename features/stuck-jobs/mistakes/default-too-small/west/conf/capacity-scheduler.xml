<?xml version="1.0"?>
<configuration>
  <property>
    <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
    <value>0.1</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>default,{{teamA}},{{teamB}}</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.default.capacity</name>
    <value>4</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.{{teamA}}.capacity</name>
    <value>{{shareA - 2}}</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.{{teamB}}.capacity</name>
    <value>{{98 - shareA}}</value>
  </property>
</configuration>
