<?xml version="1.0"?>
<configuration>
  <property>
    <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
    <value>0.1</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>default,{{team}},spare</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.default.capacity</name>
    <value>10</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.{{team}}.capacity</name>
    <value>{{share}}</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.spare.capacity</name>
    <value>{{90 - share}}</value>
  </property>
</configuration>
