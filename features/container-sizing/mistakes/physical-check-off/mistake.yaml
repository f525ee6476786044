# Switches the check off. The lab leaves that edit out.
loses: [physical]
