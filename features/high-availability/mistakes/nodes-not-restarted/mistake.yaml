# The NodeManagers still know only the old address, so they never find the second ResourceManager.
loses: [drill, retired, draining]
