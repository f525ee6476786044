yarn rmadmin -refreshQueues
jq '.components[0].number_of_containers = 5' service.json >peak.json
yarn app -launch {{service}} peak.json
