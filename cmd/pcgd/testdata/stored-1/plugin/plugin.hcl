# The test puts a program beside it.

variable "program" {
  description = "The plugin's program"
  default     = "unruly"
}

plugin "mine" {
  path  = var.program
  files = ["*.says"]
}
