# Claims memory that the node does not have. The lab leaves that edit out.
loses: [north]
