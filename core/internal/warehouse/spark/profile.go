package spark

const profileKeys = "host port=443 cluster endpoint organization='0'"
