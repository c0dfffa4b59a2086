extends CharacterBody2D

@export var step_height := 4.0
@export var grip := 1.0
@export var rival: Node2D
