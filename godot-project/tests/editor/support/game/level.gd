extends Node2D

@export var hero: Actor
@export var followed: CharacterBody2D


func is_wall(body: Node) -> bool:
	return body is StaticBody2D
