### The standard rules for shops, equipment, fighting and healing, in Spanish. It is model-translated, and no native speaker has reviewed it.

## Shops

words-command-list = lista, listar
usage-list = lista [NÚMERO]
help-list = Muestra lo que vende una tienda, o te ofrece una cosa de esa lista.
words-command-buy = comprar
usage-buy = comprar [CANTIDAD] COSA
help-buy = Compra algo por su nombre o por su número en la lista de la tienda.
words-command-sell = vender
usage-sell = vender COSA | vender todo.COSA
help-sell = Vende algo a una tienda.
words-command-value = tasar, valorar
usage-value = tasar COSA
help-value = Pregunta cuánto pagaría una tienda por algo.
shop-none = Aquí no hay ninguna tienda.
shop-says = { $keeper } dice: «{ $text }»
shop-greeting = Escribe { LINK("lista") } para ver mi género, y luego compra. Si quieres vender, puedo tasar lo que llevas.
shop-heading = { $keeper } vende:
shop-line = { $number }. { $price } de oro  { $thing }
shop-line-limited =
    { $count ->
        [one] { $number }. { $price } de oro  { $thing } (queda { $count })
       *[other] { $number }. { $price } de oro  { $thing } (quedan { $count })
    }
shop-line-sold-out = { $number }. { $price } de oro  { $thing } (sin existencias)
shop-empty = No tengo nada que vender.
shop-offer = { $thing }: { $price } de oro.
shop-buy-one = Comprar una unidad
shop-buy-several = Comprar varias
shop-not-now = Ahora no
shop-how-many = ¿Cuántas unidades?
shop-menu = Ver el género
buy-what = ¿Qué quieres comprar? Escribe { LINK("lista") } para ver lo que tengo.
buy-unknown = Eso no lo vendo. Escribe { LINK("lista") } para ver lo que tengo.
buy-too-many = Compra de 1 a { $most } cada vez.
buy-beyond-price = Nadie tiene tanto oro.
buy-sold-out = Eso se ha agotado.
buy-few-left = Solo tengo { $count }.
buy-too-dear = Eso cuesta { $price } de oro, y no tienes tanto.
buy-refused = No puedo venderte eso.
buy-seen = { $player } compra { $thing }.
sell-what = ¿Cuál de tus cosas?
sell-worthless = { $thing } no vale nada para mí.
sell-unwanted = No comercio con cosas como { $thing }.
sell-not-empty = Antes vacía { $thing }.
sell-in-use = Estás usando { $thing }.
sell-to-stranger = Eso solo puede comprarlo quien lleva una tienda.
sell-refused = Ahora mismo no puedo quedarme con eso.
sell-no-gold = Hoy no me queda oro para eso. Vuelve mañana.
sell-seen = { $player } vende { $thing }.
sell-menu = Vender
value-offer = Te daría { $price } de oro por { $thing }.
value-menu = Preguntar su valor

## Equipment

words-command-wear = vestir, ponerse, equipar
usage-wear = vestir COSA | vestir todo
help-wear = Te pones una armadura o tomas un arma. empuñar y sostener hacen lo mismo.
words-command-wield = empuñar, blandir
words-command-hold = sostener
words-command-remove = quitarse, quitar, desequipar
usage-remove = quitarse COSA | quitarse todo
help-remove = Dejas de llevar o de empuñar algo.
words-command-equipment = equipo
usage-equipment = equipo
help-equipment = Enumera lo que vistes y empuñas.
wear-what = ¿Qué quieres ponerte o empuñar?
wear-cannot = No puedes ponerte ni empuñar { $thing }.
wear-nothing-more = No tienes nada más que ponerte.
wear-already = Ya estás usando { $thing }.
wear-level = Necesitas el nivel { $level } para usar { $thing }.
wear-done = Te pones { $thing }.
wear-seen = { $player } se pone { $thing }.
wear-menu = Ponerse
wield-done = Empuñas { $thing }.
wield-seen = { $player } empuña { $thing }.
wield-menu = Empuñar
hold-done = Sostienes { $thing }.
hold-seen = { $player } sostiene { $thing }.
hold-menu = Sostener
remove-what = ¿Qué quieres quitarte?
remove-not-found = No estás usando eso.
remove-done = Dejas de usar { $thing }.
remove-menu = Quitarse
equipment-heading = Estás usando:
equipment-empty = No estás usando nada.
equipment-slot =
    { $slot ->
        [weapon] arma
        [shield] escudo
        [head] cabeza
        [neck] cuello
        [body] cuerpo
        [arms] brazos
        [hands] manos
        [waist] cintura
        [legs] piernas
        [feet] pies
        [cloak] capa
        [finger] dedo
        [wrist] muñeca
        [held] mano
       *[other] { $slot }
    }

## Fighting

words-command-kill = matar, atacar, luchar, golpear
usage-kill = matar CRIATURA
help-kill = Empieza un combate, que dura hasta que alguien muere o se va.
words-command-consider = evaluar, considerar
usage-consider = evaluar CRIATURA
help-consider = Mide a una criatura antes de luchar con ella.
words-command-flee = huir
usage-flee = huir
help-flee = Escapas de un combate por cualquier salida. Irte andando te cuesta un último golpe; huir, no.
words-command-loot = saquear
usage-loot = saquear [CADÁVER]
help-loot = Coge todo lo que hay en un cadáver.
kill-what = ¿A quién quieres atacar?
kill-player = Aquí los jugadores no luchan entre sí.
kill-peaceful = { $foe } no luchará contigo.
kill-safe = Aquí no se lucha.
kill-already = Ya haces todo lo que puedes.
kill-done = ¡Atacas a { $foe }!
kill-seen = ¡{ $player } ataca a { $foe }!
kill-menu = Atacar
consider-what = ¿A quién quieres evaluar?
consider-practice = { $foe } solo sirve para practicar.
consider-deadly = { $foe } acabaría contigo.
consider-dangerous = { $foe } parece un peligro.
consider-fair = { $foe } parece estar a tu altura.
consider-easy = { $foe } debería ser presa fácil.
consider-menu = Evaluar
flee-needless = No estás luchando con nadie.
flee-started = Buscas una salida.
flee-done = Has escapado.
flee-failed = ¡No hay escapatoria!
flee-menu = Huir
loot-none = Aquí no hay ningún cadáver.
loot-empty = No queda nada que coger.
fight-blow = #r{ $foe } te golpea y te quita { $damage }.#k ({ $hp }/{ $maxhp })
fight-blow-seen = { $foe } golpea a { $player }.
fight-parting-blow = #r{ $foe } te alcanza al irte y te quita { $damage }.#k ({ $hp }/{ $maxhp })
death-done = #r#eTe han matado.#n#k
death-seen = Han matado a { $player }.
death-gold = Dejas { $amount } de oro junto a tu cadáver.
death-woken = Despiertas con dolores, pero con vida.

## Healing

words-command-rest = descansar
usage-rest = descansar
help-rest = Te cura deprisa, hasta que te muevas o luches.
words-command-eat = comer
usage-eat = comer COMIDA
help-eat = Comes algo que llevas. Puede curarte.
words-command-drink = beber
usage-drink = beber COSA
help-drink = Tomas una bebida o una poción que llevas.
rest-already = Ya estás descansando.
rest-in-fight = ¡En pleno combate, no!
rest-needless = Ya tienes la salud al máximo.
rest-started = Te sientas a descansar.
rest-seen = { $player } se sienta a descansar.
rest-done = Te levantas con las fuerzas repuestas.
rest-stopped = Te levantas.
rest-menu = Descansar
eat-make-believe = { $thing } es solo de mentira.
eat-what = ¿Qué quieres comer?
eat-cannot = No puedes comer { $thing }.
eat-done = Te comes { $thing }.
eat-healed = Te comes { $thing }. Recuperas { $health } de salud.
eat-seen = { $player } se come { $thing }.
eat-menu = Comer
drink-what = ¿Qué quieres beber?
drink-cannot = No puedes beber { $thing }.
drink-done = Te bebes { $thing }.
drink-healed = Te bebes { $thing }. Recuperas { $health } de salud.
drink-seen = { $player } se bebe { $thing }.
drink-menu = Beber
