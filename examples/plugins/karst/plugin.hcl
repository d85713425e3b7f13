# It needs NumPy, grpcio and protobuf. On Debian: apt-get install python3-numpy python3-grpcio python3-protobuf

variable "python" {
  description = "The Python that has NumPy, grpcio and protobuf"
  default     = "/usr/bin/python3"
}

plugin "karst" {
  path        = "karst.py"
  interpreter = [var.python, "-B"]
  files       = ["pcgd_plugin.py", "plugin.binpb"]
}
