package volume

var strataV1 = routeV1
