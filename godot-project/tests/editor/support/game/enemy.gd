extends "actor.gd"
