<?xml version="1.0"?>
<configuration>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>batch,{{team}},services</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.batch.capacity</name>
    <value>{{12.5 * batchSlots}}</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.{{team}}.capacity</name>
    <value>{{12.5 * teamSlots}}</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.services.capacity</name>
    <value>25</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.batch.user-limit-factor</name>
    <value>4</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.services.user-limit-factor</name>
    <value>1.25</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.services.disable_preemption</name>
    <value>true</value>
  </property>
</configuration>
