extends CharacterBody2D

signal crushed

@export var posts: Array[Node2D]
