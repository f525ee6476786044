<?xml version="1.0"?>
<configuration>
  <property>
    <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
    <value>0.1</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>{{teamA}},{{teamB}}</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.{{teamA}}.capacity</name>
    <value>{{shareA}}</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.{{teamB}}.capacity</name>
    <value>{{100 - shareA}}</value>
  </property>
</configuration>
