# Sets the time-out, and not the switch in yarn-site.xml.
loses: [take-back]
